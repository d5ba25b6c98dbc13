package dev.barrierscope.it.safety;

import java.io.IOException;
import java.util.Objects;

/** Installs a security manager that denies everybody, and says whether its own code is still held to it. */
@SuppressWarnings("removal") // It runs on the JDKs that have one.
public final class Sandboxed {
    static final int STORES = 1_000;

    static Object item;

    private Sandboxed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        ThreadGroup agentGroup = Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getThreadGroup)
                .filter(Objects::nonNull)
                .filter(group -> group.getName().equals("barrierscope"))
                .findAny()
                .orElseThrow();
        Thread inAgentGroup = new Thread(agentGroup, Sandboxed::readProperty);
        Steps.pause("ready");
        System.setSecurityManager(new SecurityManager() {
            @Override
            public void checkPermission(java.security.Permission permission) {
                super.checkPermission(permission);
            }
        });
        for (int i = 0; i < STORES; i++) {
            item = args;
        }
        Steps.pause("installed");
        readProperty();
        inAgentGroup.start();
        inAgentGroup.join();
        Steps.pause("tried");
        readProperty();
    }

    private static void readProperty() {
        try {
            System.out.println(System.getProperty("user.home"));
        } catch (SecurityException e) {
            System.out.println("denied");
        }
    }
}

package dev.barrierscope.it.safety;

/** Runs so many generated classes, fills the heap until so many kilobytes are left, and waits. */
public final class FullHeap {
    private static final Generator LOADER = new Generator();

    static Object[] chain;

    private FullHeap() {}

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            LOADER.runStore("gen.Class" + i, "run");
        }
        long room = Runtime.getRuntime().maxMemory() - Steps.liveHeap() - Long.parseLong(args[1]) * 1024;
        for (long taken = 0; taken < room; taken += 1024) {
            Object[] link = new Object[252];
            link[0] = chain;
            chain = link;
        }
        Steps.pause("full");
        System.out.println("survived");
    }
}

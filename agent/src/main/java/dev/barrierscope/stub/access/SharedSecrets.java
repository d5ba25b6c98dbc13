package dev.barrierscope.stub.access;

public final class SharedSecrets {
    private SharedSecrets() {}

    public static native JavaLangAccess getJavaLangAccess();
}

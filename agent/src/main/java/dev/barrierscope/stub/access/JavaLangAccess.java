package dev.barrierscope.stub.access;

public interface JavaLangAccess {
    /** @throws InternalError if the slot is taken */
    void registerShutdownHook(int slot, boolean evenDuringShutdown, Runnable hook);
}

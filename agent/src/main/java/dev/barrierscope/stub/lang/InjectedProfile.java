package dev.barrierscope.stub.lang;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Becomes the annotation in {@code java.lang.invoke} that keeps HotSpot from holding a method's traps against it. */
@Retention(RetentionPolicy.RUNTIME)
public @interface InjectedProfile {}

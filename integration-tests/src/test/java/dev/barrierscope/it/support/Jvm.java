package dev.barrierscope.it.support;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the command line of a child JVM. */
public final class Jvm {
    public static final List<String> COLLECTORS = List.of("serial", "parallel", "g1", "zgc", "shenandoah", "epsilon");

    private final Jdk jdk;
    private final List<String> flags = new ArrayList<>();
    private final Set<String> classPath = new LinkedHashSet<>();

    private Jvm(Jdk jdk) {
        this.jdk = jdk;
    }

    public static Jvm on(Jdk jdk) {
        return new Jvm(jdk);
    }

    public Jvm flags(String... more) {
        flags.addAll(List.of(more));
        return this;
    }

    public Jvm collector(String name) {
        return switch (name) {
            case "serial" -> flags("-XX:+UseSerialGC");
            case "parallel" -> flags("-XX:+UseParallelGC");
            case "g1" -> flags("-XX:+UseG1GC");
            case "zgc" -> flags("-XX:+UseZGC");
            case "shenandoah" -> flags("-XX:+UseShenandoahGC");
            case "epsilon" -> flags("-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC");
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** Adds the agent with {@code out=out} and no HTTP, unless the options say otherwise. */
    public Jvm agent(String options) {
        return flags("-javaagent:" + Built.AGENT + "=listen=off,out=out," + options);
    }

    /** Puts the jars or folders of these classes on the class path. */
    public Jvm libraries(Class<?>... types) {
        return classPath(Stream.of(types).map(Built::home).toArray(Path[]::new));
    }

    public Jvm classPath(Path... entries) {
        Stream.of(entries).map(Path::toString).forEach(classPath::add);
        return this;
    }

    public Child start(Class<?> main, String... args) {
        return libraries(main).start(main.getName(), args);
    }

    public Child start(String mainClass, String... args) {
        return launch(mainClass, List.of("-cp", String.join(File.pathSeparator, classPath), mainClass), args);
    }

    public Child startJar(Path jar, String... args) {
        return launch(jar.getFileName().toString(), List.of("-jar", jar.toString()), args);
    }

    private Child launch(String name, List<String> program, String... args) {
        List<String> command = new ArrayList<>(List.of(jdk.tool("java").toString()));
        command.addAll(flags);
        command.addAll(program);
        command.addAll(List.of(args));
        return Child.start(Built.scratch(name), command);
    }
}

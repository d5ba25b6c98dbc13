package dev.barrierscope.it.attach;

import com.fasterxml.jackson.databind.JsonNode;
import dev.barrierscope.it.support.Built;
import dev.barrierscope.it.support.Child;
import dev.barrierscope.it.support.Jdk;
import dev.barrierscope.it.support.Jvm;

/** Runs the command line against a child, each time from a folder of its own. */
final class Commands {
    private Commands() {}

    static Child attach(Child target, String options) {
        return run("attach", pid(target), options);
    }

    static Child detach(Child target) {
        return run("detach", pid(target));
    }

    static Child run(String... args) {
        return Jvm.on(Jdk.oldest())
                .flags("-XX:TieredStopAtLevel=1")
                .startJar(Built.AGENT, args)
                .finish();
    }

    static String pid(Child child) {
        return Long.toString(child.process().pid());
    }

    static Child service(Jvm jvm) {
        Child service = jvm.start(Service.class);
        service.awaitStdout("^round 0 ");
        return service;
    }

    /** Has a {@link Service} make its stores, and returns what it then finds by reflection. */
    static String work(Child service, int stores) {
        long round = service.stdout().lines().count();
        service.send(Integer.toString(stores));
        return service.awaitStdout("^round " + round + " (.*)\\R").group(1);
    }

    static long count(JsonNode profile, Class<?> type, String op) {
        long count = 0;
        for (JsonNode site : profile.path("sites")) {
            if (site.path("class").asText().equals(type.getName())
                    && site.path("op").asText().equals(op)) {
                count += site.path("count").asLong();
            }
        }
        return count;
    }
}

package dev.barrierscope.it.safety;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Loads, runs and drops classes. Arguments: rounds, loaders, classes in each, and whether each round has new names. */
public final class ManyClasses {
    private ManyClasses() {}

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            String prefix = "gen.Round" + (Boolean.parseBoolean(args[3]) ? round : 0);
            List<WeakReference<Generator>> dropped = load(prefix, Integer.parseInt(args[1]), Integer.parseInt(args[2]));
            for (int attempt = 0; attempt < 100 && !dropped.isEmpty(); attempt++) {
                System.gc();
                Thread.sleep(50);
                dropped.removeIf(loader -> loader.refersTo(null));
            }
            Steps.pause("held after " + round + " " + dropped.size());
            System.out.println("heap after " + round + " " + Steps.liveHeap());
        }
        Steps.pause("done");
    }

    private static List<WeakReference<Generator>> load(String prefix, int loaders, int each) throws Exception {
        List<Generator> all = new ArrayList<>();
        for (int i = 0; i < loaders; i++) {
            all.add(new Generator());
            for (int j = 0; j < each; j++) {
                all.get(i).runStore(prefix + "Loader" + i + "Class" + j, "run");
            }
        }
        return new ArrayList<>(all.stream().map(WeakReference::new).toList());
    }
}

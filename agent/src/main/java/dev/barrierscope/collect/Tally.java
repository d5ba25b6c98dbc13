package dev.barrierscope.collect;

import dev.barrierscope.model.Site;
import dev.barrierscope.rewrite.ProbedSite;
import org.jspecify.annotations.Nullable;

/** What one site has done, in all class loaders together. */
final class Tally {
    /** The count comes first among the values, and the site's own counters follow. */
    static final int DETAILS = 1;

    final ProbedSite site;

    /** Since the measurement began. */
    final long[] values;

    /** The values when the window began; null for zeros. */
    long @Nullable [] beforeWindow;

    /** How many loaded classes have this site. */
    int copies;

    // What the choice of the currently hottest sites keeps.
    double heat;
    double weightSeen;

    @Nullable
    Site exported;

    Tally(ProbedSite site) {
        this.site = site;
        this.values = new long[DETAILS + site.detail.ids];
    }

    long[] inWindow() {
        if (beforeWindow == null) {
            return values;
        }
        long[] gained = values.clone();
        for (int i = 0; i < gained.length; i++) {
            gained[i] -= beforeWindow[i];
        }
        return gained;
    }

    void absorb(Tally other) {
        long[] before = beforeWindow == null ? new long[values.length] : beforeWindow;
        for (int i = 0; i < values.length; i++) {
            values[i] += other.values[i];
            before[i] += other.beforeWindow == null ? 0 : other.beforeWindow[i];
        }
        beforeWindow = before;
    }
}

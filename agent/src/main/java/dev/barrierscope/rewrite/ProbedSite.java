package dev.barrierscope.rewrite;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Op;
import dev.barrierscope.runtime.Allocations;
import dev.barrierscope.runtime.Queues;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A site as the rewriter left it: where it is, and which counters tell what it did. Ids are relative to its class's
 * first. Two sites are equal if they are the same instruction, in whichever class loader.
 */
public final class ProbedSite {
    /** A sampled site's counters follow those of the queues, whether or not they are observed. */
    public static final int SAMPLES = Queues.IDS;

    public static final int OLD_TO_YOUNG = SAMPLES + 1;
    public static final int SAME_VALUE = SAMPLES + 2;

    /** One counter for each barrier path, by its ordinal. */
    public static final int SAMPLED_PATHS = SAMPLES + 3;

    // A sampled load has only these.
    public static final int LOAD_SAMPLES = 0;
    public static final int SLOW_LOAD_SAMPLES = 1;

    public static final int NO_LINE = -1;

    /** What the counters from {@link #details} on are. */
    public enum Detail {
        NONE(0),
        /** An allocation whose size is the site's parameter. */
        FIXED_SIZE(Allocations.IDS),
        /** The same, but with no look at the TLAB; see {@link BuilderChains}. */
        FUSED_BUILDER(Allocations.IDS),
        VARYING_SIZE(Allocations.IDS),
        OBSERVED_STORE(Queues.IDS),
        SAMPLED_STORE(SAMPLED_PATHS + BarrierPath.values().length),
        OBSERVED_AND_SAMPLED_STORE(SAMPLED_STORE.ids),
        SAMPLED_LOAD(2),
        LONG_ARRAY_LOAD(2);

        public final int ids;

        Detail(int ids) {
            this.ids = ids;
        }

        public boolean isObserved() {
            return this == OBSERVED_STORE || this == OBSERVED_AND_SAMPLED_STORE;
        }

        public boolean isSampledStore() {
            return this == SAMPLED_STORE || this == OBSERVED_AND_SAMPLED_STORE;
        }
    }

    /** The method, shared by its sites. */
    public record Method(String className, String name, String descriptor) {}

    /** What a sampled field access or an old class's {@code new} refers to; the owner is an internal name. */
    public record Target(String owner, String descriptor) {}

    public final Method method;
    public final int index;
    public final int line;
    public final Op op;
    public final String type;
    public final @Nullable String field;

    /** The count is the sum of these counters. */
    public int[] terms = {};

    public Detail detail = Detail.NONE;
    public int details;
    public @Nullable Target target;

    /** Whether its method had no room for all the probes that were asked for. */
    public boolean lacksProbes;

    public ProbedSite(Method method, int index, int line, Op op, String type, @Nullable String field) {
        this.method = method;
        this.index = index;
        this.line = line;
        this.op = op;
        this.type = type;
        this.field = field;
    }

    // Written out: a record's own equals and hashCode are linked lazily, which a transformer must not do.

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ProbedSite site
                && index == site.index
                && line == site.line
                && op == site.op
                && detail == site.detail
                && type.equals(site.type)
                && Objects.equals(field, site.field)
                && method.className().equals(site.method.className())
                && method.name().equals(site.method.name())
                && method.descriptor().equals(site.method.descriptor());
    }

    @Override
    public int hashCode() {
        int where = (method.className().hashCode() * 31 + method.name().hashCode()) * 31
                + method.descriptor().hashCode();
        return (where * 31 + index) * 31 + line;
    }
}

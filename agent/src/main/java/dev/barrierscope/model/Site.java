package dev.barrierscope.model;

import com.google.gson.annotations.SerializedName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One instruction of one method, merged across class loaders.
 *
 * @param descriptor the method's descriptor, which tells overloads apart
 * @param index the site's position among its method's sites, which tells sites of one line apart
 * @param type {@code reference} or a primitive's name for an access; the class for an allocation
 * @param field the field's name, for a field access
 * @param pathError for sampled paths, half the width of the 95% confidence interval
 * @param oldToYoung stores of a young object into an old one; sampled
 * @param sameValue stores of the value that was already there; sampled
 * @param weight what the site costs under the running collector, in arbitrary units; "hottest" ranks by it
 * @param estimatedSeconds time in barriers, present only where a calibration supports a figure for one site
 */
public record Site(
        @SerializedName("class") String className,
        String method,
        String descriptor,
        int index,
        @Nullable Integer line,
        Op op,
        String type,
        @Nullable String field,
        long count,
        @Nullable Long bytes,
        @Nullable Long tlabRefills,
        @Nullable Long outsideTlab,
        @Nullable Map<BarrierPath, Long> paths,
        @Nullable Map<BarrierPath, Basis> pathBasis,
        @Nullable Map<BarrierPath, Long> pathError,
        @Nullable Long oldToYoung,
        @Nullable Long sameValue,
        long weight,
        @Nullable Double estimatedSeconds) {

    public static final String REFERENCE = "reference";

    /** Such as {@code com.acme.Cache.put:41}. */
    public String location() {
        return className + "." + method + (line == null ? "" : ":" + line);
    }

    /** The same for this site in every run of the same code, and different for every other site. */
    public String key() {
        return className + "." + method + descriptor + "#" + index + " " + op + " " + type + " " + line;
    }
}

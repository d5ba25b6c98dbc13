package dev.barrierscope.gc;

import dev.barrierscope.model.Gc;
import dev.barrierscope.model.Series;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collector's part of a snapshot. */
public record GcFigures(@Nullable Gc gc, List<Series> histograms) {}

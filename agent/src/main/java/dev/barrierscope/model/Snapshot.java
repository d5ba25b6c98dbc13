package dev.barrierscope.model;

import java.util.List;

/** A profile with the full histograms behind its distributions. */
public record Snapshot(Profile profile, List<Series> histograms) {}

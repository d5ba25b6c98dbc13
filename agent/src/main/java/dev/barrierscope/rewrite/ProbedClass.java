package dev.barrierscope.rewrite;

import java.lang.ref.WeakReference;
import java.util.List;

/**
 * A rewritten class in one class loader.
 *
 * @param loader the unnamed module of the class's loader, which lives as long as the loader
 */
public record ProbedClass(int firstId, int ids, List<ProbedSite> sites, WeakReference<Module> loader) {}

package dev.barrierscope.report;

import dev.barrierscope.model.BarrierPath;
import dev.barrierscope.model.Basis;
import dev.barrierscope.model.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The summary's table of the hottest sites. */
final class SiteLines {
    private static final int WIDEST_LOCATION = 56;
    private static final int WIDEST_SUBJECT = 22;

    private SiteLines() {}

    /** A heading and a line for each of the first sites, which come hottest first. */
    static List<String> of(List<Site> sites, int most) {
        List<Site> shown = sites.subList(0, Math.min(most, sites.size()));
        int locationWidth = 0;
        int actionWidth = 0;
        for (Site site : shown) {
            locationWidth = Math.max(locationWidth, location(site).length());
            actionWidth = Math.max(actionWidth, action(site).length());
        }
        List<String> lines = new ArrayList<>();
        lines.add("hottest of " + Units.count(sites.size(), "site")
                + ", by cost under this collector (runs and bytes counted, ~ sampled, the rest observed):");
        for (Site site : shown) {
            String count = Units.count(site.count());
            String line = "  " + padded(location(site), locationWidth) + "  " + padded(action(site), actionWidth)
                    + " ".repeat(Math.max(1, 7 - count.length())) + count + (site.count() == 1 ? " run   " : " runs  ")
                    + String.join(", ", costs(site));
            lines.add(Lines.printable(line.stripTrailing()));
        }
        return lines;
    }

    private static String location(Site site) {
        return tail(site.location(), WIDEST_LOCATION);
    }

    private static String action(Site site) {
        String subject = site.op().isAllocation()
                ? site.type().substring(site.type().lastIndexOf('.') + 1)
                : site.field() != null ? site.field() : site.type().equals(Site.REFERENCE) ? "" : site.type();
        return site.op() + " " + tail(subject, WIDEST_SUBJECT);
    }

    private static List<String> costs(Site site) {
        List<String> costs = new ArrayList<>();
        if (site.bytes() != null) {
            costs.add(Units.bytes(site.bytes()));
        }
        if (site.tlabRefills() != null && site.tlabRefills() > 0) {
            costs.add(Units.count(site.tlabRefills(), "refill"));
        }
        if (site.outsideTlab() != null && site.outsideTlab() > 0) {
            costs.add(Units.count(site.outsideTlab()) + " outside TLAB");
        }
        Map<BarrierPath, Long> paths = site.paths();
        for (BarrierPath path : BarrierPath.values()) {
            long count = paths == null ? 0 : paths.getOrDefault(path, 0L);
            if (count > 0 && path.isSlow() && !isRareCall(path)) {
                boolean sampled = site.pathBasis() != null && site.pathBasis().get(path) == Basis.SAMPLED;
                costs.add(path + (sampled ? " ~" : " ") + Units.count(count));
            }
        }
        if (costs.isEmpty() && site.oldToYoung() != null && site.oldToYoung() > 0) {
            costs.add("old-to-young ~" + Units.count(site.oldToYoung()));
        }
        if (site.estimatedSeconds() != null && site.estimatedSeconds() > 0) {
            costs.add(Units.time(site.estimatedSeconds()) + " estimated");
        }
        return costs;
    }

    /** A buffer fills once in hundreds of enqueues, wherever it happens to, so that says little about a site. */
    private static boolean isRareCall(BarrierPath path) {
        return path == BarrierPath.SATB_BUFFER_FULL || path == BarrierPath.CARD_BUFFER_FULL;
    }

    private static String tail(String text, int width) {
        return text.length() <= width ? text : "..." + text.substring(text.length() - width + 3);
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(width - text.length());
    }
}

package dev.barrierscope.agent;

import dev.barrierscope.export.HttpEndpoint;
import dev.barrierscope.export.ResultFiles;
import dev.barrierscope.model.Snapshot;
import dev.barrierscope.model.SnapshotSource.NoRoom;
import dev.barrierscope.options.Options;
import dev.barrierscope.report.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a measurement's figures go: HTTP, the files and stderr. One that fails does not stop the others. */
final class Outputs {
    private static final int MOST_REWRITES = 3;

    /** With more, each write would start the next pause itself, and hold up the exit. */
    private static final int FEW_SITES = 20_000;

    private final Options options;
    private final Measurement measurement;
    private final Console console;

    private volatile @Nullable HttpEndpoint endpoint;
    private volatile @Nullable ResultFiles files;
    private volatile boolean keepsSummary;
    private volatile List<String> summary = List.of();
    private volatile boolean written;

    Outputs(Options options, Measurement measurement, Console console) {
        this.options = options;
        this.measurement = measurement;
        this.console = console;
    }

    void open() {
        try {
            if (options.listen() != null) {
                endpoint = HttpEndpoint.open(options.listen(), measurement);
            }
        } catch (IOException e) {
            report(e);
        }
        openFolder();
        if (!options.quiet()) {
            Console.print(describe());
        }
    }

    void openFolder() {
        try {
            if (options.out() != null) {
                files = ResultFiles.open(options.out());
            }
        } catch (IOException e) {
            report(e);
        }
    }

    /** The start line. */
    String describe() {
        HttpEndpoint http = endpoint;
        Path folder = folder();
        return "measuring " + measurement.vm().collector().title()
                + (http == null ? "" : " at " + http.url() + " (metrics: " + http.url() + "metrics)")
                + (folder == null ? "" : ", writing to " + folder);
    }

    @Nullable
    Path folder() {
        ResultFiles target = files;
        return target == null ? null : target.folder();
    }

    void writeFiles() {
        if (files != null) {
            write(measurement.whole());
        }
    }

    /** The files for the last time, and the summary. */
    void writeResults() {
        if (measurement.hasRewrittenNothing()) {
            console.reduced("nothing was counted: include and exclude leave no class that has anything to count");
        }
        boolean summarizes = keepsSummary || !options.quiet();
        if (files == null && !summarizes) {
            return;
        }
        measurement.makeRoom();
        Snapshot last = measurement.whole();
        write(last);
        // Writing takes long enough for another pause to come, which the totals must not miss.
        for (int left = MOST_REWRITES;
                left > 0
                        && measurement.hasPausedSinceSnapshot()
                        && last.profile().sites().size() < FEW_SITES;
                left--) {
            try {
                last = measurement.whole();
            } catch (NoRoom filledMeanwhile) {
                break; // What is written stands, and gets its summary.
            }
            write(last);
        }
        if (keepsSummary) {
            summary = Summary.lines(last.profile());
        }
        if (!options.quiet()) {
            for (String line : Summary.lines(last.profile(), console.printed())) {
                Console.print(line);
            }
        }
    }

    /** Has the results make a {@link #summary} even if they are quiet. */
    void keepSummary() {
        keepsSummary = true;
    }

    List<String> summary() {
        return summary;
    }

    /** Whether the latest attempt to write the files succeeded. */
    boolean hasWritten() {
        return written;
    }

    void close() {
        HttpEndpoint http = endpoint;
        if (http != null) {
            http.close();
        }
        ResultFiles target = files;
        if (target != null) {
            target.close();
        }
    }

    private void write(Snapshot snapshot) {
        ResultFiles target = files;
        try {
            if (target != null) {
                target.write(snapshot);
                written = true;
            }
        } catch (IOException e) {
            written = false;
            report(e);
        }
    }

    private void report(IOException failure) {
        console.problem(String.valueOf(failure.getMessage()));
    }
}

package dev.barrierscope.agent;

import dev.barrierscope.export.HttpEndpoint;
import dev.barrierscope.export.ResultFiles;
import dev.barrierscope.model.Snapshot;
import dev.barrierscope.options.Options;
import dev.barrierscope.report.Summary;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a measurement's figures go: HTTP, the files and stderr. One that fails does not stop the others. */
final class Outputs {
    private final Options options;
    private final Measurement measurement;
    private final Console console;

    private volatile @Nullable HttpEndpoint endpoint;
    private volatile @Nullable ResultFiles files;

    Outputs(Options options, Measurement measurement, Console console) {
        this.options = options;
        this.measurement = measurement;
        this.console = console;
    }

    void open() {
        try {
            endpoint = options.listen() == null ? null : HttpEndpoint.open(options.listen(), measurement);
        } catch (IOException e) {
            report(e);
        }
        try {
            files = options.out() == null ? null : ResultFiles.open(options.out());
        } catch (IOException e) {
            report(e);
        }
        if (!options.quiet()) {
            Console.print(describe());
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
        if (files != null || !options.quiet()) {
            Snapshot last = measurement.whole();
            write(last);
            if (!options.quiet()) {
                for (String line : Summary.lines(last.profile())) {
                    Console.print(line);
                }
            }
        }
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
            }
        } catch (IOException e) {
            report(e);
        }
    }

    private void report(IOException failure) {
        console.problem(String.valueOf(failure.getMessage()));
    }
}

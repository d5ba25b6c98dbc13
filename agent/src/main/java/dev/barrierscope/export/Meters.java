package dev.barrierscope.export;

import dev.barrierscope.model.Profile;
import dev.barrierscope.model.Snapshot;
import io.micrometer.common.util.internal.logging.InternalLogger;
import io.micrometer.common.util.internal.logging.InternalLoggerFactory;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A Micrometer registry that mirrors the latest snapshot. For one thread. */
final class Meters {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(new OwnSettings());
    private final Histograms histograms = new Histograms();
    private final Map<Readings.Key, Mirror> mirrors = new HashMap<>();

    /** One meter and the value that it shows. */
    private final class Mirror {
        final Meter meter;
        double value;

        Mirror(Readings.Key key) {
            Metric metric = key.metric();
            meter = metric.isCounter()
                    ? FunctionCounter.builder(metric.toString(), this, mirror -> mirror.value)
                            .description(metric.help())
                            .tags(key.tags())
                            .register(registry)
                    // Only with dots does Micrometer know a name that ends in info.
                    : Gauge.builder(metric.toString().replace('_', '.'), this, mirror -> mirror.value)
                            .description(metric.help())
                            .tags(key.tags())
                            .register(registry);
        }
    }

    /** The Prometheus client also reads the application's system properties and environment, but these come first. */
    private static final class OwnSettings implements PrometheusConfig {
        @Override
        public @Nullable String get(String key) {
            return null;
        }

        @Override
        public Properties prometheusProperties() {
            Properties properties = new Properties();
            properties.setProperty("io.prometheus.exporter.include_created_timestamps", "false");
            properties.setProperty("io.prometheus.openmetrics2.enabled", "false");
            return properties;
        }
    }

    /** Left alone, Micrometer would start java.util.logging before the application has picked its LogManager. */
    private static final class NoLogging extends InternalLoggerFactory {
        private final InternalLogger silent = (InternalLogger) Proxy.newProxyInstance(
                InternalLogger.class.getClassLoader(),
                new Class<?>[] {InternalLogger.class},
                (proxy, method, arguments) -> method.getReturnType() == boolean.class ? false : null);

        @Override
        protected InternalLogger newInstance(String name) {
            return silent;
        }
    }

    private Meters() {
        registry.throwExceptionOnRegistrationFailure();
        registry.getPrometheusRegistry().register(histograms);
    }

    static Meters create() {
        InternalLoggerFactory.setDefaultFactory(new NoLogging());
        return new Meters();
    }

    static String contentType(boolean openMetrics) {
        return (openMetrics ? "application/openmetrics-text; version=1.0.0" : "text/plain; version=0.0.4")
                + "; charset=utf-8";
    }

    void update(Snapshot snapshot) {
        Tags common = commonTags(snapshot.profile());
        histograms.update(snapshot, common);
        Map<Readings.Key, Double> readings = Readings.of(snapshot.profile(), common);
        mirrors.entrySet().removeIf(entry -> {
            boolean gone = !readings.containsKey(entry.getKey());
            if (gone) {
                registry.remove(entry.getValue().meter);
            }
            return gone;
        });
        readings.forEach((key, value) -> {
            Mirror mirror = mirrors.computeIfAbsent(key, Mirror::new);
            // A sampled or estimated total may be revised downwards, which Prometheus would take for a restart.
            mirror.value = key.metric().isCounter() ? Math.max(mirror.value, value) : value;
        });
    }

    void write(OutputStream out, boolean openMetrics) throws IOException {
        registry.scrape(out, contentType(openMetrics));
    }

    private static Tags commonTags(Profile profile) {
        Tags tags = Tags.of("collector", profile.jvm().collector().toString());
        for (Map.Entry<String, String> label : profile.run().labels().entrySet()) {
            tags = tags.and(label.getKey(), label.getValue());
        }
        return tags;
    }
}

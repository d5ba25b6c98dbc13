package dev.barrierscope.compare;

import dev.barrierscope.model.Collector;
import dev.barrierscope.model.Comparison;
import dev.barrierscope.model.ComparisonResult.Status;
import dev.barrierscope.model.Profile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Made-up runs with seeded noise. */
final class Seeded {
    static final int ROUNDS = 6;

    final List<Contestant> contestants = new ArrayList<>();
    final List<Trial> trials = new ArrayList<>();

    private final Random random;
    private final double noise;

    /** @param noise each figure's standard deviation, as a share of its mean */
    Seeded(long seed, double noise) {
        this.random = new Random(seed);
        this.noise = noise;
    }

    static Settings settings(List<Long> heaps, List<String> variants, boolean equalWork, Path out, String... scores) {
        return new Settings(
                List.of("java", "-jar", "app.jar"),
                List.of(),
                heaps,
                variants.stream().map(Variant::parse).toList(),
                Stream.of(scores).map(ScorePattern::parse).toList(),
                equalWork,
                new Settings.WholeRun(),
                ROUNDS,
                null,
                false,
                false,
                out,
                Path.of("barrierscope.jar"));
    }

    static Contestant contestant(String name, Contestant.Role role) {
        return new Contestant(name, name, role, Collector.G1, 1L << 30, null, List.of("-XX:+" + name), List.of());
    }

    static Trial trial(String name, int round, Map<Figure, Double> figures, Map<String, Double> scores) {
        Profile.Jvm jvm = new Profile.Jvm("25", "VM", Collector.G1, true, !name.startsWith("Z"), 1L << 32, 2, 1);
        return new Trial(name, round, Status.OK, null, null, 1, jvm, figures, scores, null);
    }

    static Trial failure(String name, int round, Status status) {
        return Trial.failed(name, round, new RunFailure(status, "failed"), "run.log", 0.01);
    }

    Seeded add(String name, Map<Figure, Double> means) {
        return add(name, Contestant.Role.DEFAULT, means, Map.of());
    }

    Seeded add(String name, Contestant.Role role, Map<Figure, Double> means, Map<String, Double> scores) {
        contestants.add(contestant(name, role));
        for (int round = 1; round <= ROUNDS; round++) {
            Map<Figure, Double> figures = new EnumMap<>(means);
            figures.replaceAll((figure, mean) -> vary(mean));
            Map<String, Double> scored = new HashMap<>(scores);
            scored.replaceAll((score, mean) -> vary(mean));
            trials.add(trial(name, round, figures, scored));
        }
        return this;
    }

    Comparison compare(boolean equalWork, String... scores) {
        return compare(settings(List.of(), List.of(), equalWork, Path.of("out"), scores));
    }

    Comparison compare(Settings settings) {
        return new Analysis(settings, contestants, trials).comparison(0, true, List.of());
    }

    private double vary(double mean) {
        return mean * (1 + noise * random.nextGaussian());
    }
}

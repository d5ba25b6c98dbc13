package dev.barrierscope.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * The order of the runs: shuffled rounds, so that drift hits all alike, and then the explaining runs. It follows from
 * the finished runs alone, which is all that resuming needs.
 */
record Schedule(List<Contestant> contestants, int rounds, long seed) {
    /** @param repeat whether it makes up for a disturbed run */
    record Turn(Contestant contestant, int round, boolean repeat) {}

    /** The runs still to make, as far as is known. A contestant that has failed runs no more. */
    List<Turn> remaining(List<Trial> finished) {
        List<Standing> standings =
                contestants.stream().map(c -> Standing.of(c, finished)).toList();
        List<Turn> turns = new ArrayList<>();
        int repeatsLeft =
                mostRepeats() - standings.stream().mapToInt(Standing::repeats).sum();
        Random random = new Random(seed);
        for (int round = 1; round <= rounds; round++) {
            List<Standing> order = new ArrayList<>(standings);
            Collections.shuffle(order, random);
            order.removeIf(standing -> standing.failure() != null);
            List<Turn> repeats = new ArrayList<>();
            for (Standing standing : order) {
                List<Trial> tries = standing.inRound(round);
                if (tries.isEmpty()) {
                    turns.add(new Turn(standing.contestant(), round, false));
                } else if (tries.size() == 1 && tries.get(0).disturbed() && repeatsLeft > 0) {
                    repeatsLeft--;
                    repeats.add(new Turn(standing.contestant(), round, true));
                }
            }
            turns.addAll(repeats);
        }
        Set<String> explained = new HashSet<>();
        for (Standing standing : standings) {
            Contestant contestant = standing.contestant();
            if (standing.failure() == null
                    && contestant.role() != Contestant.Role.EXPERIMENT
                    && explained.add(contestant.family())
                    && standing.explaining() == null) {
                turns.add(new Turn(contestant, Trial.EXPLAINING, false));
            }
        }
        return turns;
    }

    /** On a machine that is never quiet, repeating every run would only double the wait. */
    private int mostRepeats() {
        return contestants.size() * rounds / 4;
    }
}

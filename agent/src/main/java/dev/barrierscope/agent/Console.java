package dev.barrierscope.agent;

import dev.barrierscope.model.Messages;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** The agent's lines on stderr, and the notes that it keeps for the profile. */
final class Console implements Messages {
    private static final int MOST_NOTES = 100;

    // Not System.err: the application may hold its lock, or redirect it into a logger of its own.
    private static final PrintStream STDERR = new PrintStream(new FileOutputStream(FileDescriptor.err), true);

    private final List<String> notes = new ArrayList<>();
    private final List<String> printed = new ArrayList<>();
    private boolean hadProblem;

    static void print(String line) {
        STDERR.println("[barrierscope] " + line.replace('\n', ' ').replace('\r', ' '));
    }

    @Override
    public synchronized void problem(String sentence) {
        hadProblem = true;
        reduced(sentence);
    }

    @Override
    public synchronized void reduced(String sentence) {
        if (add(sentence)) {
            printed.add(sentence);
            print(sentence);
        }
    }

    @Override
    public synchronized void note(String sentence) {
        add(sentence);
    }

    synchronized boolean hadProblem() {
        return hadProblem;
    }

    synchronized List<String> notes() {
        return List.copyOf(notes);
    }

    /** The notes that went to stderr. */
    synchronized List<String> printed() {
        return List.copyOf(printed);
    }

    private boolean add(String sentence) {
        return notes.size() < MOST_NOTES && !notes.contains(sentence) && notes.add(sentence);
    }
}

package dev.barrierscope.model;

/** Where the agent's parts say what they could not do. Each distinct sentence is said once. */
public interface Messages {
    /** Something that the user asked for failed: a line on stderr and a note in the profile. Fatal under strict. */
    void problem(String sentence);

    /** Some figures cannot be had from this JVM: a line on stderr and a note in the profile. */
    void reduced(String sentence);

    /** Only a note in the profile and its summary. */
    void note(String sentence);
}

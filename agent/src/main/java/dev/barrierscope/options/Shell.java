package dev.barrierscope.options;

/** Words as a shell reads them, and as HotSpot reads its options from the environment. */
public final class Shell {
    private Shell() {}

    /** In quotes only if it needs them. */
    public static String word(String text) {
        return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\"'\"'") + "'";
    }
}

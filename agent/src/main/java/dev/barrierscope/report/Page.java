package dev.barrierscope.report;

/** The one self-contained HTML page. */
public final class Page {
    private Page() {}

    /** The page that the agent serves at {@code /}, which keeps fetching {@code profile.json} from beside itself. */
    public static String live() {
        return "";
    }
}

package dev.barrierscope.options;

/**
 * Where to serve HTTP.
 *
 * @param chosen whether the user named this port; the default gives way to a free one when it is taken
 */
public record Listen(String host, int port, boolean chosen) {
    public static final Listen DEFAULT = new Listen("127.0.0.1", 29404, false);
}

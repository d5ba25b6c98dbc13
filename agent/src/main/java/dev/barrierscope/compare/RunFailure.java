package dev.barrierscope.compare;

import dev.barrierscope.model.ComparisonResult.Status;

/** Why a run does not count. The message never quotes the program's output. */
final class RunFailure extends Exception {
    private static final long serialVersionUID = 1;

    private final Status status;

    RunFailure(String reason) {
        this(Status.FAILED, reason);
    }

    RunFailure(Status status, String reason) {
        super(reason);
        this.status = status;
    }

    Status status() {
        return status;
    }
}

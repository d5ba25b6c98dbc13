package dev.barrierscope.cli;

import picocli.CommandLine.Command;

@Command(name = "calibrate")
final class CalibrateCommand {}

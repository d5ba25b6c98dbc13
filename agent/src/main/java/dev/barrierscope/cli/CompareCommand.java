package dev.barrierscope.cli;

import picocli.CommandLine.Command;

@Command(name = "compare")
final class CompareCommand {}

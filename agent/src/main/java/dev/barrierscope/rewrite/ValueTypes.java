package dev.barrierscope.rewrite;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** The two facts about operands that take a data-flow analysis. It loads no class. */
final class ValueTypes {
    private static final BasicValue UNFINISHED_THIS = new BasicValue(Type.getObjectType("this"));
    private static final BasicValue NULL_VALUE = new BasicValue(BasicInterpreter.NULL_TYPE);

    private final MethodNode method;
    private final Frame<BasicValue>[] frames;

    ValueTypes(String owner, MethodNode method) {
        this.method = method;
        try {
            frames = new Flow(method.name.equals("<init>")).analyze(owner, method);
        } catch (AnalyzerException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Whether a {@code putfield} writes to an object whose super constructor has not run, which no probe may see. */
    boolean writesUnfinishedThis(AbstractInsnNode putfield) {
        BasicValue holder = operand(putfield, 1);
        return holder == null || holder.equals(UNFINISHED_THIS);
    }

    /** Whether a {@code baload} or {@code bastore} works on booleans rather than bytes. */
    boolean accessesBooleans(AbstractInsnNode access) {
        BasicValue array = operand(access, access.getOpcode() == Opcodes.BALOAD ? 1 : 2);
        return array != null
                && array.getType() != null
                && array.getType().getDescriptor().equals("[Z");
    }

    /** Null in dead code. */
    private @Nullable BasicValue operand(AbstractInsnNode instruction, int fromTop) {
        Frame<BasicValue> frame = frames[method.instructions.indexOf(instruction)];
        return frame == null ? null : frame.getStack(frame.getStackSize() - 1 - fromTop);
    }

    private static final class Flow extends Analyzer<BasicValue> {
        Flow(boolean inConstructor) {
            super(new Values(inConstructor));
        }

        @Override
        protected Frame<BasicValue> newFrame(int locals, int stack) {
            return new State(locals, stack);
        }

        @Override
        protected Frame<BasicValue> newFrame(Frame<? extends BasicValue> frame) {
            return new State(frame.getLocals(), frame.getMaxStackSize()).init(frame);
        }
    }

    /** A frame in which calling the super constructor finishes {@code this}. */
    private static final class State extends Frame<BasicValue> {
        State(int locals, int stack) {
            super(locals, stack);
        }

        @Override
        public void execute(AbstractInsnNode instruction, Interpreter<BasicValue> interpreter)
                throws AnalyzerException {
            boolean finishes = instruction instanceof MethodInsnNode call
                    && call.name.equals("<init>")
                    && getStack(getStackSize() - 1 - Type.getArgumentCount(call.desc))
                            .equals(UNFINISHED_THIS);
            super.execute(instruction, interpreter);
            for (int i = 0; finishes && i < getLocals(); i++) {
                setLocal(i, finished(getLocal(i)));
            }
            for (int i = 0; finishes && i < getStackSize(); i++) {
                setStack(i, finished(getStack(i)));
            }
        }

        private static BasicValue finished(BasicValue value) {
            return value.equals(UNFINISHED_THIS) ? BasicValue.REFERENCE_VALUE : value;
        }
    }

    /** Keeps the types of arrays, and tells the unfinished {@code this} from other objects. */
    private static final class Values extends BasicInterpreter {
        private final boolean inConstructor;

        Values(boolean inConstructor) {
            super(Opcodes.ASM9);
            this.inConstructor = inConstructor;
        }

        @Override
        public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            return inConstructor && local == 0 ? UNFINISHED_THIS : newValue(type);
        }

        @Override
        public BasicValue newValue(@Nullable Type type) {
            boolean kept = type != null && (type.getSort() == Type.ARRAY || type.equals(NULL_TYPE));
            return kept ? new BasicValue(type) : super.newValue(type);
        }

        @Override
        public BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue first, BasicValue second)
                throws AnalyzerException {
            if (instruction.getOpcode() != Opcodes.AALOAD) {
                return super.binaryOperation(instruction, first, second);
            }
            Type array = first.getType();
            if (array != null && array.getSort() == Type.ARRAY) {
                return newValue(Type.getType(array.getDescriptor().substring(1)));
            }
            return first.equals(NULL_VALUE) ? NULL_VALUE : BasicValue.REFERENCE_VALUE;
        }

        @Override
        public BasicValue merge(BasicValue first, BasicValue second) {
            if (first.equals(second) || !first.isReference() || !second.isReference()) {
                return super.merge(first, second);
            }
            if (List.of(first, second).contains(UNFINISHED_THIS)) {
                return UNFINISHED_THIS;
            }
            return first.equals(NULL_VALUE) ? second : second.equals(NULL_VALUE) ? first : BasicValue.REFERENCE_VALUE;
        }
    }
}

// Guards: a recursion that fits the stack with room to spare still does, also once the first compiler has taken it.
// flags: -Xbatch -Xss1m -XX:TieredStopAtLevel=3
public class DeepRecursion {
    Object item;

    static int descend(DeepRecursion holder, int left) {
        holder.item = new Object[1];
        return left == 0 ? 0 : 1 + descend(holder, left - 1);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 3; round++) {
            System.out.println(descend(new DeepRecursion(), 4_500));
        }
    }
}

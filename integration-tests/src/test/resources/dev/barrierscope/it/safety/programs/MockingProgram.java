import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.mockito.Mockito;

/** Stores 1,000 times before its class is mocked, and 1,000 times after, on a pool that tracing agents rewrite. */
public class MockingProgram {
    public static final class Shelf {
        Object item;

        public String put(Object value) {
            item = value;
            return "real";
        }
    }

    static void fill() {
        Shelf shelf = new Shelf();
        for (int i = 0; i < 1_000; i++) shelf.put(i);
    }

    public static void main(String[] args) throws Exception {
        fill();
        Shelf mock = Mockito.mock(Shelf.class);
        Mockito.when(mock.put("x")).thenReturn("mocked");
        System.out.println(mock.put("x") + " " + new Shelf().getClass().equals(mock.getClass()));
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(MockingProgram::fill).get();
        pool.shutdown();
    }
}

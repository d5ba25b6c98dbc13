// Guards: network settings that the JDK reads once take effect when main sets them, after a short start-up delay.
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

public class NetworkSettingsInMain {
    static Object address;

    public static void main(String[] args) throws Exception {
        Thread.sleep(200);
        System.setProperty("java.net.preferIPv4Stack", "true");
        Files.writeString(Path.of("hosts"), "127.0.0.7 localhost\n");
        System.setProperty("jdk.net.hosts.file", "hosts");
        address = InetAddress.getByName("localhost");
        System.out.println(address);
    }
}

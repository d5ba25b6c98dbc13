package shop;

import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class BootProgram {
    Object item;

    @Bean
    CommandLineRunner runner() {
        return args -> {
            for (int i = 0; i < 1_000; i++) item = i;
            System.out.println("last item " + item);
        };
    }

    public static void main(String[] args) {
        SpringApplication.run(BootProgram.class, args);
    }
}

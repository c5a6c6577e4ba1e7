import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.spi.ToolProvider;

/** Runs javac for each line of standard input, in the protocol of build.WarmCompiler. */
public class WarmJavac {
    public static void main(String[] unused) throws Exception {
        ToolProvider javac = ToolProvider.findFirst("javac").get();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        requests.readLine();
        System.out.println();
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] args = request.split(" ");
            for (int i = 0; i < args.length; i++) {
                args[i] = new String(Base64.getDecoder().decode(args[i]), StandardCharsets.UTF_8);
            }
            StringWriter said = new StringWriter();
            PrintWriter messages = new PrintWriter(said);
            int status = javac.run(messages, messages, args);
            messages.flush();
            byte[] text = said.toString().getBytes(StandardCharsets.UTF_8);
            System.out.println(status + " " + Base64.getEncoder().encodeToString(text));
        }
    }
}

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Decides each line of tokens.txt with Nimbus. See ../harness.js for the protocol. */
public final class Harness {
    private interface Verifier {
        Object verify(String token) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        Verifier verifier = System.getenv("MODE").equals("exported") ? new TokenVerifier()::verify : byDefault();
        for (String token : Files.readAllLines(Path.of("tokens.txt"))) {
            try {
                verifier.verify(token);
                System.out.println("accept");
            } catch (BadJOSEException | RateLimitReachedException refusal) {
                // The second is an unknown kid, too soon after another to fetch the keys again.
                System.out.println("reject");
            }
        }
    }

    private static Verifier byDefault() throws Exception {
        var processor = new DefaultJWTProcessor<SecurityContext>();
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(
                Set.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256),
                new ImmutableJWKSet<>(JWKSet.load(new File("jwks.json")))));
        return token -> processor.process(token, null);
    }
}

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.text.ParseException;
import java.util.Set;

/** Decides each line of stdin with Nimbus. See ../harness.js for the protocol. */
public final class Harness {
    private interface Verifier {
        Object verify(String token) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        Verifier verifier = System.getenv("MODE").equals("exported") ? new TokenVerifier()::verify : byDefault();
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String token; (token = lines.readLine()) != null; ) {
            try {
                verifier.verify(token);
                System.out.println("accept");
            } catch (TokenVerifier.InsufficientScopeException refusal) {
                System.out.println("forbid");
            } catch (KeySourceException fault) {
                System.out.println("unavailable");
            } catch (BadJOSEException | ParseException refusal) {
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

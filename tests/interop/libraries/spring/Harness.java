import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoders;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/** Decides each line of stdin with Spring Security. See ../harness.js for the protocol. */
public final class Harness {
    public static void main(String[] args) throws Exception {
        JwtDecoder decoder = switch (System.getenv("MODE")) {
            case "exported" -> new AnnotationConfigApplicationContext(TokenConfig.class).getBean(JwtDecoder.class);
            case "discovery" -> JwtDecoders.fromIssuerLocation(System.getenv("ISSUER"));
            default -> NimbusJwtDecoder.withJwkSource(new ImmutableJWKSet<>(JWKSet.load(new File("jwks.json")))).build();
        };
        var lines = new BufferedReader(new InputStreamReader(System.in));
        for (String token; (token = lines.readLine()) != null; ) {
            try {
                decoder.decode(token);
                System.out.println("accept");
            } catch (TokenConfig.InsufficientScopeException refusal) {
                System.out.println("forbid");
            } catch (BadJwtException refusal) {
                System.out.println("reject");
            } catch (JwtException fault) {
                System.out.println("unavailable");
            }
        }
    }
}

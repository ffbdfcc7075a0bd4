import io.a2a.server.agentexecution.RequestContext;
import io.a2a.spec.AgentCard;
import java.util.Set;

/** For an agent with no guard. */
final class Wiring {
    static AgentCard finish(AgentCard.Builder cardBuilder) {
        return cardBuilder.build();
    }

    static Set<String> scopes(RequestContext context) {
        return Set.of();
    }
}

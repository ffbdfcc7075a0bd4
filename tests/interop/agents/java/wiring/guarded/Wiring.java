import io.a2a.server.agentexecution.RequestContext;
import io.a2a.spec.AgentCard;
import java.util.Set;

/** As the heads of the exported files say. */
final class Wiring {
    static AgentCard finish(AgentCard.Builder cardBuilder) {
        return CardSecurity.declare(cardBuilder).build();
    }

    static Set<String> scopes(RequestContext context) {
        return Caller.of(context.getCallContext()).scopes();
    }
}

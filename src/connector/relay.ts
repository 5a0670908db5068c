import { randomUUID } from 'node:crypto';
import { HttpEndpoint } from './http-endpoint.ts';
import { QUESTIONS } from './questions.ts';
import { type Answer, type CallName, ConnectorError, type Handle, type Question } from './types.ts';

interface Connection {
  close(): void | Promise<void>;
}

type Handlers = { [Name in CallName]: (question: Question<Name>) => Answer<Name> | Promise<Answer<Name>> };

export function isCallName(name: string): name is CallName {
  return Object.hasOwn(QUESTIONS, name);
}

/** Holds what the user connected in this launch, which is all that a call can reach. */
export class Relay {
  readonly #connections = new Map<string, Connection>();

  readonly #handlers: Handlers = {
    ping: () => ({}),
    disconnect: ({ id }) => this.#disconnect(id).then(() => ({})),
    connectHttp: (address) => this.#add(new HttpEndpoint(address)),
    request: (request) => this.#find(request, HttpEndpoint).request(request),
  };

  async call<Name extends CallName>(name: Name, body: unknown): Promise<Answer<Name>> {
    const question = QUESTIONS[name].safeParse(body);
    if (question.success) return this.#handlers[name](question.data);
    const place = question.error.issues[0]?.path.join('.') || 'body';
    throw new ConnectorError('refused', `The ${place} of the call "${name}" is not valid.`);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#connections.keys()].map((id) => this.#disconnect(id)));
  }

  #add(connection: Connection): Handle {
    const id = randomUUID();
    this.#connections.set(id, connection);
    return { id };
  }

  #find<Kind>({ id }: Handle, kind: abstract new (...values: never[]) => Kind): Kind {
    const connection = this.#connections.get(id);
    if (connection instanceof kind) return connection;
    throw new ConnectorError('refused', 'That is not connected in this launch of the connector. Connect again.');
  }

  async #disconnect(id: string): Promise<void> {
    const connection = this.#connections.get(id);
    this.#connections.delete(id);
    await connection?.close();
  }
}

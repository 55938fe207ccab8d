// A business's own HTTP service, which honours Idempotency-Key. A path with no route gets 404.
//
//   const crm = await new CrmStandIn().start();     // give `crm.env` to the agent
//   crm.route("GET /orders/128").always({ json: { status: "shipped" }, delayMs: 2000 });
//   crm.route("POST /bookings").next({ fault: "reset" });     // written, but the answer is lost
import { Answers, type Delivery, json, LoopbackService, type Received, type Reply } from "./loopback.ts";

export interface CrmAnswer extends Delivery {
  json?: unknown;
}

export class CrmStandIn extends LoopbackService {
  /** The writes that took effect: one for each key, and none that was answered with an error or a redirect. */
  readonly writes: { path: string; key: string | undefined; body: unknown }[] = [];
  readonly #routes = new Map<string, Answers<Received, CrmAnswer>>();

  get env() {
    return { CRM_URL: this.origin };
  }

  /** `name` is a method and a path with no query. Until told otherwise it answers `{ "ok": true }`. */
  route(name: string): Answers<Received, CrmAnswer> {
    const answers = this.#routes.get(name) ?? new Answers<Received, CrmAnswer>({});
    this.#routes.set(name, answers);
    return answers;
  }

  protected async answer(request: Received): Promise<[Reply, Delivery]> {
    const [path = ""] = request.url.split("?");
    const answer = this.#routes.get(`${request.method} ${path}`)?.take(request) ?? { status: 404 };
    const status = answer.raw?.status ?? answer.status ?? 200;
    const key = request.headers["idempotency-key"]?.toString();
    const isRepeat = key !== undefined && this.writes.some((write) => write.key === key);
    if (request.method !== "GET" && status < 300 && !isRepeat) {
      this.writes.push({ path, key, body: request.body.length ? JSON.parse(String(request.body)) : null });
    }
    return [json(answer.json ?? { ok: status < 300 }, status), answer];
  }
}

// Which call some work is being done for, so that the ports that all calls share can be logged under it.
import { AsyncLocalStorage } from "node:async_hooks";

export const currentCall = new AsyncLocalStorage<string>();

// The messages between a worker and its owner. cmd/wasm is the other end.

export type Method = "solve" | "matrix" | "check" | "fetch";

export type Order = { id: number; method: Method; input: object } | { id: number; method: "abort" };

/** What a call may send before it ends. */
export type News =
  | { kind: "progress" | "warning"; value: string }
  | { kind: "head"; value: { status: number; headers: [string, string][] } }
  | { kind: "chunk"; value: Uint8Array<ArrayBuffer> };

/** A call's last reply. The value is the answer if it is done, and the cause if it is refused or has failed. */
export type Ending = { kind: "done" | "refused" | "aborted" | "late" | "failed"; value: string };

/** A crash ends every call, and the worker. */
export type Reply = ({ id: number } & (News | Ending)) | { kind: "crash"; value: string };

/** A worker as its owner sees it. */
export interface Thread {
  post(order: Order): void;
  /** Says whether the process must wait for the worker. */
  keepAlive?(busy: boolean): void;
  terminate(): void;
}

export type Spawn = (hear: (reply: Reply) => void) => Thread;

/** What a worker needs of Node or of a browser. */
export interface Platform {
  instantiate(imports: WebAssembly.Imports): Promise<WebAssembly.WebAssemblyInstantiatedSource>;
  listen(obey: (order: Order) => void): void;
  post(reply: Reply): void;
  /** Calls back once the messages that are waiting have been read. */
  later(callback: () => void): void;
}

/** What the Go module offers once it runs. */
export interface Calls {
  start(id: number, method: Method, input: object): void;
  abort(id: number): void;
}

/** What Go's wasm_exec.js adds to the worker's global object. */
export interface GoGlobals {
  Go: new () => { importObject: WebAssembly.Imports; exit(code: number): void; run(instance: WebAssembly.Instance): Promise<void> };
  fs: { writeSync(descriptor: number, bytes: Uint8Array): number };
}

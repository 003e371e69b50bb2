// What each route takes and answers, read off the generated types.

import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];
export type Method = "get" | "post" | "put" | "patch" | "delete";

/** The paths that have this method. */
export type PathWith<M extends Method> = {
  [P in keyof paths]: paths[P][M] extends object ? P : never;
}[keyof paths];

type BodyOf<Operation> = Operation extends { requestBody?: never }
  ? { body?: never }
  : Operation extends { requestBody: { content: { "application/json": infer Body } } }
    ? { body: Body }
    : Operation extends { requestBody?: { content: { "application/json": infer Body } } }
      ? { body?: Body }
      : never;

type PartsOf<Operation> = Operation extends { parameters: infer Parameters }
  ? Omit<Parameters, "cookie"> & BodyOf<Operation>
  : never;

type ContentOf<Answer> = Answer extends { content: infer Content }
  ? Content[keyof Content]
  : undefined;

type SuccessOf<Operation> = Operation extends { responses: infer Answers }
  ? ContentOf<Answers[keyof Answers & (200 | 201 | 204)]>
  : never;

/** The `path`, `query`, `header` and `body` of a request. */
export type Parts<M extends Method, P extends keyof paths> = PartsOf<paths[P][M]>;

export type Query<P extends PathWith<"get">> = NonNullable<paths[P]["get"]["parameters"]["query"]>;

/** The body of a successful answer. */
export type Data<M extends Method, P extends keyof paths> = SuccessOf<paths[P][M]>;

export interface Answer<Body> {
  data: Body;
  status: number;
  headers: Headers;
}

/** A request to any route, as the layers below the typed methods see it. */
export interface Call {
  method: Method;
  /** As the document has it, such as `/v1/users/{user}`. */
  route: keyof paths;
  path?: Record<string, unknown> | undefined;
  query?: Record<string, unknown> | undefined;
  header?: Record<string, string | null | undefined> | undefined;
  body?: unknown;
}

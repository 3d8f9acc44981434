/** Writes the part of ONNX's file format that our graphs need. The numbers are the fields of onnx.proto. */
import { PbfWriter } from 'pbf';

const ELEMENT_TYPES = { float32: 1, uint8: 2, int32: 6 };
export type ElementType = keyof typeof ELEMENT_TYPES;

/** ONNX tells a float from an integer, so an attribute that is a plain number is an integer. */
export type Attributes = Record<string, number | { float: number }>;

const MICROSOFT = 'com.microsoft';
const OPERATOR_SETS = { '': 21, [MICROSOFT]: 1 };
const IR_VERSION = 10;

type Write = (out: PbfWriter) => void;
const message = (out: PbfWriter, field: number, write: Write) => out.writeMessage(field, () => write(out), undefined);

function writeAttribute(out: PbfWriter, name: string, value: Attributes[string]): void {
  out.writeStringField(1, name);
  if (typeof value === 'number') out.writeVarintField(3, value);
  else out.writeFloatField(2, value.float);
  out.writeVarintField(20, typeof value === 'number' ? 2 : 1);
}

/** A graph whose values go by name. An empty name leaves an optional input or output out. */
export class OnnxGraph {
  /** The constants' bytes. They stay outside the model, so that the runtime sends them straight to the GPU. */
  readonly externalData: { path: string; data: Uint8Array }[] = [];
  readonly #fields: [field: number, write: Write][] = [];
  readonly #inputs = new Set<string>();
  /** The public name of each value that is an output. */
  readonly #renamed = new Map<string, string>();
  #count = 0;

  /** A dimension that is a string may differ from run to run. An input may be declared more than once. */
  input(name: string, type: ElementType, shape: (number | string)[]): string {
    if (!this.#inputs.has(name)) this.#declare(11, name, type, shape);
    this.#inputs.add(name);
    return name;
  }

  /** Returns `value`. */
  output(name: string, value: string): string {
    this.#declare(12, name, 'float32');
    this.#renamed.set(value, name);
    return value;
  }

  constant(type: ElementType, shape: number[], values: ArrayBufferView): string {
    const name = this.newName();
    const data = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.externalData.push({ path: name, data });
    this.#fields.push([
      5,
      (out) => {
        for (const size of shape) out.writeVarintField(1, size);
        out.writeVarintField(2, ELEMENT_TYPES[type]);
        out.writeStringField(8, name);
        message(out, 13, () => {
          out.writeStringField(1, 'location');
          out.writeStringField(2, name);
        });
        out.writeVarintField(14, 1);
      },
    ]);
    return name;
  }

  /** Returns the first output. An `operator` that starts with `ms.` is one of Microsoft's. */
  node(operator: string, inputs: string[], attributes: Attributes = {}, outputs = [this.newName()]): string {
    this.#fields.push([
      1,
      (out) => {
        for (const name of inputs) out.writeStringField(1, this.#renamed.get(name) ?? name);
        for (const name of outputs) out.writeStringField(2, this.#renamed.get(name) ?? name);
        out.writeStringField(4, operator.replace('ms.', ''));
        for (const [name, value] of Object.entries(attributes)) message(out, 5, () => writeAttribute(out, name, value));
        if (operator.startsWith('ms.')) out.writeStringField(7, MICROSOFT);
      },
    ]);
    return outputs[0] as string;
  }

  newName(): string {
    return `v${this.#count++}`;
  }

  toModel(): Uint8Array {
    const out = new PbfWriter();
    out.writeVarintField(1, IR_VERSION);
    message(out, 7, () => {
      out.writeStringField(2, 'sotto');
      for (const [field, write] of this.#fields) message(out, field, write);
    });
    for (const [domain, version] of Object.entries(OPERATOR_SETS)) {
      message(out, 8, () => {
        out.writeStringField(1, domain);
        out.writeVarintField(2, version);
      });
    }
    return out.finish();
  }

  #declare(field: number, name: string, type: ElementType, shape?: (number | string)[]): void {
    const writeShape: Write = (out) => {
      for (const size of shape ?? []) {
        message(out, 1, () =>
          typeof size === 'number' ? out.writeVarintField(1, size) : out.writeStringField(2, size),
        );
      }
    };
    const writeTensorType: Write = (out) => {
      out.writeVarintField(1, ELEMENT_TYPES[type]);
      if (shape) message(out, 2, writeShape);
    };
    this.#fields.push([
      field,
      (out) => {
        out.writeStringField(1, name);
        message(out, 2, () => message(out, 1, writeTensorType));
      },
    ]);
  }
}

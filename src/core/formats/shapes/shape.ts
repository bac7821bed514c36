import type { JsonObject } from '../../json';
import type { Collector } from '../table/collector';
import type { Listing } from './listing';

/** What a shape may ask of the walk through parsed JSON. */
export interface ShapeContext {
  readonly collector: Collector;
  /** The nodes of a fleet whose episodes were read while the text came in. */
  readonly streamedNodes: ReadonlySet<unknown>;
  /** Reads a value of any shape. `series` names the rows that do not name their own. */
  item: (value: unknown, series?: string) => void;
  /** Reads an object as one episode, without asking any shape. */
  episode: (value: JsonObject, series?: string) => void;
  list: (items: unknown[], series?: string) => void;
}

/** Reads the object and returns true, or returns false if the object has another shape. */
export type ShapeReader = (value: JsonObject, series?: string) => boolean;

/** One way in which a JSON object can hold episodes. */
export interface Shape {
  /** The shape's name in the preview, where "JSON" says too little. */
  label?: string;
  /** Whether only a whole document can have this shape, and not an item or a line of JSON Lines. */
  isWholeDocument?: boolean;
  /**
   * For speed, an object with no list or object in it is read as an episode without asking any
   * shape. Text or `true` under one of these keys has the shapes asked after all.
   */
  textKeys?: string[];
  /** It is there if the shape is mostly one list, which can then be read in slices. */
  listing?: Listing;
  /** Makes the reader for one walk through the input. It may keep state between objects. */
  open: (context: ShapeContext) => ShapeReader;
}

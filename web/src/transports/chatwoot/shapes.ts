/** The parts of Chatwoot's answers that are used. They come from app/views/public/api/v1/models in its source. */
import * as v from 'valibot';

/** Values of `message_type`. Activities, which are 2, never reach the Client API. */
export const FROM_VISITOR = 0;
export const FROM_AGENT = 1;
export const FROM_TEMPLATE = 3;

/** A part whose shape differs between versions and integrations, and must not hold up the conversation. */
const optional = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

export const Inbox = v.object({
  identifier: v.string(),
  identity_validation_enabled: optional(v.boolean()),
  timezone: optional(v.string()),
  working_hours_enabled: optional(v.boolean()),
  working_hours: optional(
    v.array(
      v.object({
        day_of_week: v.number(),
        closed_all_day: v.nullish(v.boolean()),
        open_all_day: v.nullish(v.boolean()),
        open_hour: v.nullish(v.number(), 0),
        open_minutes: v.nullish(v.number(), 0),
        close_hour: v.nullish(v.number(), 0),
        close_minutes: v.nullish(v.number(), 0),
      }),
    ),
  ),
});
export type Inbox = v.InferOutput<typeof Inbox>;

export const Contact = v.object({ source_id: v.string(), pubsub_token: v.string() });

/** A choice, a card or an article in a bot's message. */
const Item = v.object({
  title: v.string(),
  description: optional(v.string()),
  link: optional(v.string()),
  actions: optional(v.array(v.object({ uri: optional(v.string()) }))),
});

export const Message = v.object({
  id: v.number(),
  conversation_id: v.number(),
  message_type: v.number(),
  content: v.nullish(v.string(), ''),
  content_type: optional(v.string()),
  /** Seconds since 1970. */
  created_at: v.number(),
  content_attributes: optional(v.object({ deleted: optional(v.boolean()), items: optional(v.array(Item)) })),
  attachments: optional(v.array(v.object({ file_type: optional(v.string()), data_url: optional(v.string()) }))),
  sender: optional(v.object({ name: optional(v.string()), available_name: optional(v.string()) })),
});
export type Message = v.InferOutput<typeof Message>;

export const Conversation = v.object({
  id: v.number(),
  uuid: optional(v.string()),
  status: v.string(),
  messages: v.array(Message),
});
export type Conversation = v.InferOutput<typeof Conversation>;

/** An event of the socket. Which fields it has depends on its name: see action_cable_listener.rb. */
export const Broadcast = v.object({
  event: v.string(),
  data: v.object({
    id: optional(v.number()),
    conversation_id: optional(v.number()),
    message_type: optional(v.number()),
    content_attributes: Message.entries.content_attributes,
    is_private: optional(v.boolean()),
    user: optional(v.object({ type: optional(v.string()) })),
    /** The agents who have Chatwoot open, each "online", "busy" or "offline". */
    users: optional(v.record(v.string(), v.unknown())),
  }),
});
export type Broadcast = v.InferOutput<typeof Broadcast>;

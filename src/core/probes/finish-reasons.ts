/** The reasons that servers give for the end of a reply, by what they mean for its worth. */
export const AT_CAP = /^(length|max_(output_)?tokens)$/i;
export const AT_CONTEXT_END = /^(model_length|model_context_window_exceeded)$/i;
export const LOOPING = /^repetition$/i;
export const REFUSED =
  /content_filter|refusal|safety|recitation|prohibited_content|blocklist|spii/i;
export const ABANDONED = /^(error|abort|insufficient_system_resource)$/i;
export const BAD_CALL = /malformed_function_call|unexpected_tool_call/i;

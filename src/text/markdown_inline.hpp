#pragma once

#include <string_view>

#include "text/document_builder.hpp"

namespace cuda_err::text {

/// Feeds one line of Markdown prose to `builder`, as `kind` except for its code and mentions.
void parse_markdown_line(std::string_view line, SpanKind kind, DocumentBuilder& builder);

}  // namespace cuda_err::text

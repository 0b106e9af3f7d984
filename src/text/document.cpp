#include "text/document.hpp"

#include <algorithm>

#include "util/utf8.hpp"

namespace cuda_err::text {

SpanKind Document::kind_at(std::size_t offset) const {
  const auto span = std::partition_point(spans.begin(), spans.end(),
                                         [&](const Span& span) { return span.end <= offset; });
  return span == spans.end() ? SpanKind::prose : span->kind;
}

std::string_view Document::line_at(std::size_t offset, std::size_t reach) const {
  offset = std::min(offset, text.size());
  std::size_t begin = offset - std::min(offset, reach);
  begin += text.substr(begin, offset - begin).rfind('\n') + 1;  // npos + 1 is 0
  while (begin < offset && is_continuation_byte(text[begin])) ++begin;
  const std::string_view line = prefix_within(text.substr(begin), offset - begin + reach);
  return line.substr(0, line.find('\n'));
}

}  // namespace cuda_err::text

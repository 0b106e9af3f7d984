#include "text/document.hpp"

#include <algorithm>

namespace cuda_err::text {

Span Document::span_at(std::size_t offset) const {
  const auto span = std::partition_point(spans.begin(), spans.end(),
                                         [&](const Span& span) { return span.end <= offset; });
  return span == spans.end() ? Span() : *span;
}

Document Document::copy_into(Arena& arena) const {
  const auto copy_padded = [&](std::string_view bytes) {
    const auto padded = arena.copy(std::span(bytes.data() - lead, lead + bytes.size() + padding));
    return std::string_view(padded.data() + lead, bytes.size());
  };
  Document copy = *this;
  copy.text = copy_padded(text);
  copy.folded = copy_padded(folded);
  copy.spans = arena.copy(spans);
  copy.quotes = arena.copy(quotes);
  return copy;
}

}  // namespace cuda_err::text

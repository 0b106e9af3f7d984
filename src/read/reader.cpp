#include "read/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>
#include <vector>

#include "read/chunk_parser.hpp"
#include "read/chunk_queue.hpp"
#include "read/explorer/csv_splitter.hpp"
#include "read/file_summary.hpp"
#include "read/io/decode.hpp"
#include "read/json/splitter.hpp"
#include "util/error.hpp"
#include "util/parallel.hpp"

namespace cuda_err::read {
namespace {

/// Parsing and the sink's work each fill a core's cache, so large batches make both faster.
bool is_worth_delivering(const Batch& batch, unsigned threads) {
  return batch.text.bytes() + batch.posts.size() * sizeof(forum::PostRecord) +
             batch.topics.size() * sizeof(Batch::Topic) +
             batch.categories.size() * sizeof(forum::CategoryRecord) >=
         batch_bytes(std::size_t{2} << 20, threads);
}

/// Leaves the batch without records.
void deliver(Batch& batch, Sink& sink) {
  std::span<const forum::PostRecord> posts = batch.posts;
  for (Batch::Topic& topic : batch.topics) {
    const auto own_posts = posts.first(topic.post_count);
    posts = posts.subspan(topic.post_count);
    sink.topic(std::move(topic.record), own_posts, topic.file);
  }
  for (forum::CategoryRecord& category : batch.categories) sink.category(std::move(category));
  sink.end_batch();
  batch.roll_back({});
}

/// Each thread takes a file of its own while there is one, and then helps with those still open.
class Reader {
 public:
  Reader(std::span<const InputFile> files, const ReadOptions& options, const OpenFile& open)
      : files_(files),
        options_(options),
        open_(open),
        summaries_(files.size()),
        end_file_(files.size()) {
    for (const InputFile& file : files) {
      total_bytes_ =
          total_bytes_ && file.size ? std::optional(*total_bytes_ + *file.size) : std::nullopt;
    }
  }

  void work(const SinkForThread& sink_for_thread, std::size_t thread) {
    Chunk chunk;
    ChunkParser parser;
    // Room for a dozen chunks is more than a batch needs as a rule.
    Batch batch = {.text = TextStore(12 * std::clamp<std::size_t>(options_.chunk_bytes, 1,
                                                                  ReadOptions().chunk_bytes))};
    Sink* sink = nullptr;
    const auto flush = [&] {
      if (!batch.topics.empty() || !batch.categories.empty()) {
        if (sink == nullptr) sink = &sink_for_thread(thread);
        deliver(batch, *sink);
      }
      batch.text.clear();
    };
    for (OpenQueue open; (open = next_queue(open)).queue;) {
      while (const auto ticket = take(open, chunk)) {
        const Batch::Mark before = batch.mark();
        if (parse_and_prove(*open.queue, *ticket, chunk, parser, batch)) {
          for (Batch::Topic& topic : std::span(batch.topics).subspan(before.topics))
            topic.file = open.file;
          note(open.file, batch);
        } else {
          batch.roll_back(before);
        }
        if (is_worth_delivering(batch, options_.threads)) flush();
      }
    }
    flush();
  }

  /// Files before `file` are read on, since the first damage is the one to report.
  void stop_from(std::size_t file) {
    const std::lock_guard lock(mutex_);
    end_file_ = std::min(end_file_, file);
    for (const OpenQueue& open : open_queues_) {
      if (open.file >= file) open.queue->stop();
    }
  }

  ReadSummary summary() const {
    ReadSummary summary = summarize(files_, summaries_, options_.skip_bad);
    summary.bytes = bytes_;
    return summary;
  }

 private:
  struct OpenQueue {
    std::size_t file = 0;
    std::shared_ptr<ChunkQueue> queue;
  };

  OpenQueue next_queue(const OpenQueue& used_up) {
    const std::lock_guard lock(mutex_);
    open_queues_.remove_if([&](const OpenQueue& open) { return open.queue == used_up.queue; });
    if (next_file_ < end_file_) {
      const std::size_t file = next_file_++;
      open_queues_.push_back(
          {file, std::make_shared<ChunkQueue>([this, file] { return open_splitter(file); })});
    } else if (open_queues_.empty()) {
      return {};
    } else {
      open_queues_.splice(open_queues_.end(), open_queues_, open_queues_.begin());
    }
    return open_queues_.back();
  }

  std::unique_ptr<Splitter> open_splitter(std::size_t file) {
    const auto count = [this](std::string_view bytes) {
      const std::lock_guard lock(mutex_);
      bytes_ += bytes.size();
      if (options_.on_progress) options_.on_progress(bytes_, total_bytes_);
    };
    std::unique_ptr<Source> text;
    try {
      text = decoded(open_(files_[file].path, count));
    } catch (const Error& failure) {
      if (!files_[file].only_if_posts) throw;
      ignore(file, failure.what());
      return nullptr;
    }
    const std::optional<CsvLayout> csv = find_csv_layout(*text);
    const bool has_posts = csv && csv->has_posts;
    if (files_[file].only_if_posts && !(has_posts && csv->missing_column.empty())) {
      ignore(file, has_posts ? fmt::format("{}: the table has no column `{}`", files_[file].name(),
                                           csv->missing_column)
                             : "");
      return nullptr;
    }
    if (!csv) {
      return std::make_unique<JsonSplitter>(std::move(text), options_.chunk_bytes,
                                            options_.skip_bad);
    }
    return std::make_unique<CsvSplitter>(std::move(text), *csv, options_.chunk_bytes,
                                         options_.skip_bad);
  }

  void ignore(std::size_t file, std::string reason) {
    const std::lock_guard lock(mutex_);
    summaries_[file].is_ignored = true;
    summaries_[file].reason_ignored = std::move(reason);
  }

  /// A failure waits in the file's summary, so that the first by name is the one reported.
  std::optional<ChunkQueue::Ticket> take(const OpenQueue& open, Chunk& chunk) {
    try {
      return open.queue->take(chunk);
    } catch (const Error& failure) {
      stop_from(open.file);
      const std::lock_guard lock(mutex_);
      summaries_[open.file].failure = failure.what();
      return std::nullopt;
    }
  }

  static bool parse_and_prove(ChunkQueue& queue, ChunkQueue::Ticket ticket, const Chunk& chunk,
                              ChunkParser& parser, Batch& batch) {
    if (!chunk.guess) return parser.parse(chunk, batch);
    // Counted now, since the parse pushes the text out of the cache.
    const Position extent = extent_of(chunk.guessed_text());
    bool parsed = false;
    try {
      parsed = parser.parse(chunk, batch);
    } catch (...) {
      queue.prove(ticket, chunk, extent, false);  // other threads wait for the verdict
      throw;
    }
    return queue.prove(ticket, chunk, extent, parsed);
  }

  void note(std::size_t file, Batch& batch) {
    if (!options_.skip_bad && !batch.damage.empty()) stop_from(file);
    const std::lock_guard lock(mutex_);
    summaries_[file].add(batch);
  }

  std::span<const InputFile> files_;
  const ReadOptions& options_;
  const OpenFile& open_;
  std::optional<std::uint64_t> total_bytes_ = 0;

  std::mutex mutex_;
  std::uint64_t bytes_ = 0;
  std::vector<FileSummary> summaries_;
  std::list<OpenQueue> open_queues_;
  std::size_t next_file_ = 0;
  std::size_t end_file_;
};

}  // namespace

ReadSummary read_records(std::span<const InputFile> files, const ReadOptions& options,
                         const SinkForThread& sink_for_thread, const OpenFile& open) {
  Reader reader(files, options, open);
  const unsigned threads = std::max(options.threads, 1U);
  parallel_for(threads, threads, [&](std::size_t thread) {
    try {
      reader.work(sink_for_thread, thread);
    } catch (...) {
      reader.stop_from(0);
      throw;
    }
  });
  return reader.summary();
}

}  // namespace cuda_err::read

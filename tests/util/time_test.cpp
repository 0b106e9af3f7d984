#include "util/time.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace cuda_err {
namespace {

const Timestamp moment{std::chrono::seconds(1714557600)};

TEST(Time, ReadsEverySpellingOfOneMoment) {
  for (const char* text : {"2024-05-01T10:00:00.000Z",
                           "2024-05-01t10:00:00z",
                           "2024-05-01 10:00:00",
                           " 2024-05-01 10:00 ",
                           "2024-05-01T10:00:00.0000000+00:00",
                           "2024-05-01T15:30:00+05:30",
                           "2024-05-01T06:00:00-0400",
                           "2024-05-01 12:00:00+02",
                           "2024-05-01 10:00:00 UTC",
                           "2024-05-01 11:00:00 +0100",
                           "2024-05-01 10:00:00 +0000 UTC",
                           "2024/5/1 10:00:00",
                           "20240501T100000Z",
                           "2024-05-01T10:00:00,000Z",
                           "Wed, 01 May 2024 10:00:00 GMT",
                           "May 1, 2024, 10:00 AM",
                           "2024-04-30 11:00 pm -11:00",
                           "/Date(1714557600000)/",
                           "Wed May 01 2024 12:00:00 GMT+0200 (Central European Summer Time)",
                           "/Date(1714557600000+0200)/"}) {
    EXPECT_EQ(parse_timestamp(text), moment) << text;
  }
}

TEST(Time, ADateAloneIsMidnightAndMillisecondsAreKept) {
  EXPECT_EQ(parse_timestamp("2024-05-01"), moment - std::chrono::hours(10));
  EXPECT_EQ(parse_timestamp("2024-05-01T10:00:00.12Z"), moment + std::chrono::milliseconds(120));
  EXPECT_EQ(parse_timestamp("2024-05-01T10:02:03.456Z"),
            moment + std::chrono::milliseconds(123'456));
}

TEST(Time, RefusesWhatIsNoMomentOrCouldMeanTwo) {
  for (const char* text : {"",
                           "2024",
                           "2024-05",
                           "01/02/2024",
                           "01/02/2024 10:00",
                           "2023-02-29",
                           "2024-13-01",
                           "2024-05-01T24:30:00Z",
                           "2024-05-01T10:60:00Z",
                           "2024-05-01 10:00:00 CST",
                           "2024-05-01T",
                           "2024-05-01T10:00:00Zz",
                           "2024-05/01",
                           "yesterday",
                           "1714557600",
                           "30d",
                           "2023-02-29T10:00:00.000Z",
                           "2024-05-01T25:00:00.000Z",
                           "/Date()/",
                           "9999-12-31T23:59:59-01:00"}) {
    EXPECT_EQ(parse_timestamp(text), std::nullopt) << text;
  }
}

TEST(Time, TellsTheUnitOfAnEpochCountByItsSize) {
  for (const double count : {1714557600.0, 1714557600e3, 1714557600e6, 1714557600e9}) {
    EXPECT_EQ(timestamp_from_epoch(count), moment) << count;
  }
  EXPECT_EQ(timestamp_from_epoch(1714557600.25), moment + std::chrono::milliseconds(250));
  for (const double count : {0.0, -5.0, 45413.0, 1e300, std::nan("")}) {
    EXPECT_EQ(timestamp_from_epoch(count), std::nullopt) << count;
  }
}

TEST(Time, FormatsWholeSecondsInUtc) {
  EXPECT_EQ(format_timestamp(moment + std::chrono::milliseconds(61'999)), "2024-05-01 10:01:01");
  EXPECT_EQ(format_iso_timestamp(moment), "2024-05-01T10:00:00Z");
}

}  // namespace
}  // namespace cuda_err

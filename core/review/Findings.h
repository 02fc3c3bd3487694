#pragma once

#include "core/review/CompanyReview.h"

namespace tickmark {

/// Null where nothing is recorded on that topic in that year.
[[nodiscard]] const Finding* recordedFinding(const CompanyReview& review, const QString& topic, int year);

/// The finding on a topic in a year if there is one, or else a new one that holds the sentence, the usual
/// assertion and response, and the figures behind it. An empty topic always gives a new, blank finding.
[[nodiscard]] Finding findingOn(const CompanyReview& review, const QString& topic, int year);

/// A sentence for each thing that a finding rests on and that has since changed: a figure, the expectation or
/// materiality. With any, the finding is stale.
[[nodiscard]] QStringList changesSince(const Finding& finding, const CompanyReview& review);

/// The finding with today's figures and sentence. Its sign-offs were given on the old ones, and are dropped.
[[nodiscard]] Finding onCurrentFigures(Finding finding, const CompanyReview& review);

/// The finding as it is saved after an edit. A reviewer's sign-off does not carry over to other words.
[[nodiscard]] Finding amended(const Finding& before, Finding after);
[[nodiscard]] PaperCover amended(const PaperCover& before, PaperCover after);

/// The name of its topic, or else its first words.
[[nodiscard]] QString findingTitle(const Finding& finding, const ReviewContext& context);
/// Such as "A. Name, 2024-03-31", or "Not signed".
[[nodiscard]] QString describeSignOff(const SignOff& signOff);

/// The working of a finding's topic on today's figures; empty where it has none.
[[nodiscard]] Working findingWorking(const Finding& finding, const CompanyReview& review);

/// What a work paper is for, unless the auditor words it otherwise.
[[nodiscard]] QString usualPurpose();
/// The assertions that the analytics name, for a list to choose from.
[[nodiscard]] QStringList usualAssertions(const ReviewContext& context);

/// A fingerprint of what the work paper of the year under review rests on: the figures up to that year, the
/// planning and that year's findings. A sign-off counts only while it is unchanged.
[[nodiscard]] QString paperDigest(const CompanyReview& review);
/// The cover of the year under review, without sign-offs that were given on other figures or findings.
[[nodiscard]] PaperCover standingCover(const CompanyReview& review);
/// Who signed the work paper, or that a sign-off has lapsed.
[[nodiscard]] QString describeCover(const CompanyReview& review);

} // namespace tickmark

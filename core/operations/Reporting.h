#pragma once

#include "core/operations/Choices.h"
#include "core/operations/Scoring.h"
#include "core/report/Arrangement.h"

namespace tickmark {

/// What a report is about.
struct ReportSubject
{
    enum class Kind { Run, Company, Screening };
    Kind kind = Kind::Run;
    int run = 0;
    QString company;
    Scorer scorer;
    Scope scope;

    /// The year of a company's work paper; empty for its latest.
    [[nodiscard]] std::optional<int> year() const
    {
        return scope.kind == Scope::Kind::OneYear ? std::optional(scope.year) : std::nullopt;
    }
};

/// Every section, with the project's letterhead and pinned charts. Reads the file: call it on a worker.
Result<Document> draftReport(const Project& project, const ReportSubject& subject, Progress progress = {});
/// The draft, with its sections as the user arranged them.
Result<Document> finishedReport(const Project& project, const ReportSubject& subject, Progress progress = {});

[[nodiscard]] Arrangement arrangementOf(const Project& project, const ReportSubject& subject);
/// Choices about sections that are not in `arrangement` are kept, for when those sections return.
[[nodiscard]] Edit setArrangement(const Project& project, const ReportSubject& subject,
                                  Arrangement arrangement);

[[nodiscard]] Letterhead letterheadOf(const Project& project);
[[nodiscard]] Edit setLetterhead(const Letterhead& letterhead);

/// A pinned chart is a section of every report of the project. These are the sections' ids.
[[nodiscard]] QStringList pinnedSections(const Project& project);
/// A chart of one `company` stays out of other companies' work papers.
[[nodiscard]] Edit pinChart(const Chart& chart, const QString& company = {});
[[nodiscard]] Edit unpinChart(const QString& sectionId);

/// Hands one company's pinned charts and commentary to another name, beside any that it has.
void moveReportChoices(ReportChoices& choices, const QString& from, const QString& to);

} // namespace tickmark

#include "core/operations/CompanyReporting.h"

#include "core/operations/ReviewChanges.h"
#include "core/report/Arrangement.h"
#include "core/report/WorkPaper.h"

namespace tickmark {

Result<Document> companyReport(const Project& project, const QString& company, std::optional<int> year)
{
    TRY_ASSIGN(const ReviewPtr review, reviewCompany(project, company, year));
    return arranged(workPaper(review), {});
}

Result<QByteArray> companyWorkbook(const Project& project, const QString& company, std::optional<int> year)
{
    TRY_ASSIGN(const ReviewPtr review, reviewCompany(project, company, year));
    return spreadsheetBytes(workPaperSheets(review));
}

} // namespace tickmark

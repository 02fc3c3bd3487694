#pragma once

#include "core/operations/Importing.h"
#include "core/operations/LatestJob.h"
#include "ui/Page.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace tickmark::importing {

class ImportLogView;
class OptionsForm;
class SheetView;

/// A file on its way in, with the user's corrections and our latest reading of it.
struct ImportFile
{
    QString name;
    QString path; ///< Empty for a pasted range.
    QByteArray pasted;
    TextOptions text;
    ImportOptions options;
    QString statedCompany;         ///< As read before the user named one.
    std::vector<InputPtr> inputs;  ///< Empty until loaded.
    std::vector<ImportPlan> plans; ///< Empty until read. A file that cannot be loaded has one, with no input.
};

/// Shows files beside our reading of them, reads them again after each correction, and imports them all or
/// none. Deletes itself when closed.
class ImportDialog : public QDialog
{
    Q_OBJECT

public:
    ImportDialog(Shell& shell, std::vector<ImportFile> files);

    void accept() override;

private:
    QLayout* buildFooter();
    void correct(const std::function<void(ImportFile&)>& change);
    void takeOptions(const ImportOptions& options, const TextOptions& text);
    void read();
    void listPlans();
    void showPlan();
    [[nodiscard]] bool isNewProject() const;
    [[nodiscard]] std::vector<ImportPlan> plans() const;

    Shell& m_shell;
    std::vector<ImportFile> m_files;
    std::vector<std::pair<size_t, size_t>>
        m_listed; ///< The file and the plan behind each entry of m_fileList.
    LatestJob m_job{m_shell.workspace()};
    QComboBox* m_fileList;
    SheetView* m_sheet;
    OptionsForm* m_form;
    ImportLogView* m_log;
    QLabel* m_summary;
    QLabel* m_warnings;
    QLabel* m_problem;
    QCheckBox* m_remember;
    QComboBox* m_destination;
    QLineEdit* m_projectPath;
    QPushButton* m_import;
};

} // namespace tickmark::importing

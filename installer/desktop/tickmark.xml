<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tickmark-project">
    <comment>Tickmark project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tickmark"/>
    <glob pattern="*.tickmark"/>
  </mime-type>
</mime-info>

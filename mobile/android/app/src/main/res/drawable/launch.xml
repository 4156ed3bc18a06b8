<?xml version="1.0" encoding="utf-8"?>
<layer-list xmlns:android="http://schemas.android.com/apk/res/android">
    <item android:drawable="@color/sky" />
    <item android:width="256dp" android:height="128dp" android:drawable="@mipmap/logo" android:gravity="center" />
</layer-list>

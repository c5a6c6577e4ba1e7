package lifecheck;

import java.util.concurrent.TimeUnit;

/** Stands in for Thread.sleep. A pause of up to three seconds takes a thousandth of the time. */
public final class Pause {
    public static void sleep(long milliseconds) throws InterruptedException {
        Thread.sleep(milliseconds >= 0 && milliseconds <= 3000 ? milliseconds / 1000 : milliseconds);
    }

    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        sleep(milliseconds);
    }

    public static void sleep(TimeUnit unit, long count) throws InterruptedException {
        sleep(Math.max(unit.toMillis(count), 0));
    }
}
